hunch_layer(deopt USES codegen interpreter)
