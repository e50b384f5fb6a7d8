"""The functions behind the public names, shared by Python users and the command line."""
