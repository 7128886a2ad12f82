hunch_layer(profile USES runtime)
