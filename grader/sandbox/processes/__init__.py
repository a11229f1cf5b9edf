"""What starts children, talks to them and watches them."""
