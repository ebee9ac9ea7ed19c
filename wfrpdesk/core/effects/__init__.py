"""What a talent, trait, skill, quality, item or condition does, as data. The rules name only where it applies."""
