hunch_layer(tiering USES baseline optimizer backend deopt)
