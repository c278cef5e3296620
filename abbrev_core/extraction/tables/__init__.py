"""Constants and the layouts of arrays, which the kernels compile in. Needs no compiler."""
