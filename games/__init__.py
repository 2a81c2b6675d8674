"""What a race is: its rules, its rows, and every read and write of them."""
