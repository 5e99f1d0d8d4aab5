# Apart from the sockets, so that the core can have these and not those.
inarow_library(address SOURCES address.cpp subnet.cpp page_link.cpp tls_error.cpp PUBLIC inarow_text)
