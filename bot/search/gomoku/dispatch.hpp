#pragma once

#include <cstdint>  // Defines __GLIBC__ where that is the C library.

/// Has a function compiled twice, for any x86-64 and for those with AVX2 and BMI2, and the loader
/// pick one. The engine uses only integers, so the choice never changes its play. The loader
/// picks before a sanitizer is ready, so builds with one keep to the plain version.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define INAROW_FOR_EACH_CPU __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define INAROW_FOR_EACH_CPU
#endif
