"""What a student uses: the workspace, the workbench, notebooks and pytest."""
