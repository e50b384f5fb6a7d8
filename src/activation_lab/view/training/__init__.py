"""The panels of live training, which the Workbench and the Network page share."""
