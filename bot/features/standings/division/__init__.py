"""Weekly divisions on a large server, with promotion and relegation."""
