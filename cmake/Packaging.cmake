# `cmake --install`, and the .deb. docs/host/packaging.md lists what each holds.
include(GNUInstallDirs)

set(installed_programs inarow inarow-server inarow-bot pbrain-inarow)
install(TARGETS ${installed_programs})
install(DIRECTORY proto/inarow DESTINATION ${CMAKE_INSTALL_DATADIR}/inarow/proto)
install(DIRECTORY bot/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/inarow
        USE_SOURCE_PERMISSIONS FILES_MATCHING PATTERN *.py PATTERN *.js PATTERN *.java PATTERN *.cpp
        # What running the examples in the checkout leaves there.
        PATTERN __pycache__ EXCLUDE PATTERN inarow EXCLUDE)
install(FILES server/service/inarow.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/inarow)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

configure_file(cmake/InstallGenerated.cmake.in InstallGenerated.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/InstallGenerated.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The inarow authors <inarow@localhost>"
    CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "k-in-a-row games: a client, a match server and a bot")
set(CPACK_PACKAGE_DESCRIPTION
    "Plays tic-tac-toe, Connect Four, Gomoku and any board up to 20x20, in a
terminal or over a network. The server keeps ratings, runs tournaments and
shows them on a web page. Its systemd service is installed but not enabled.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS bubblewrap)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, python3-protobuf, protobuf-compiler")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
     PREPEND ${PROJECT_SOURCE_DIR}/server/service/debian/)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianLayout.cmake)
include(CPack)
