"""What a field company keeps records of. A field that no export shows says on which document it stands."""
