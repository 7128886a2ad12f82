hunch_layer(deopt USES interpreter)
