"""The network diagram, which the Workbench and the Network page share."""
