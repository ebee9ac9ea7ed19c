"""What a scene and its fighters are built on."""
