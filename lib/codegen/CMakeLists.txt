hunch_layer(codegen USES runtime)
