"""What happens away from a fight: new characters, advances and recovery."""
