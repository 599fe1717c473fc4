"""From peaks to the windows that models are trained, validated and tested on."""
