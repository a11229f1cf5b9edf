"""What learning management systems export and import, one file a system."""
