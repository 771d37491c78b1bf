"""What every command is made of, whether it is kata's or an exercise's own."""
