"""The training controls, the data and the settings."""
