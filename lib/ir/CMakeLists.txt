hunch_layer(ir USES codegen)
