"""The HTTP API, the workbench's page, and the store of reviewed work."""

PORT = 8470
