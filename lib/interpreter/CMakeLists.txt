hunch_layer(interpreter USES profile)
