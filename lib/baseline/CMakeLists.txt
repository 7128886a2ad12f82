hunch_layer(baseline USES codegen interpreter)
