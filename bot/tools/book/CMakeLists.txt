inarow_tool(make-book SOURCES make_book.cpp LINK inarow_cli inarow_identity inarow_search Threads::Threads)
