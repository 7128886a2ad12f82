find_package(Threads REQUIRED)
hunch_layer(runtime USES bytecode heap LINKS Threads::Threads)
