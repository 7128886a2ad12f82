hunch_layer(bytecode USES support)
