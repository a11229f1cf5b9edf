"""What a course teaches with, besides its exercises: lessons and labs."""
