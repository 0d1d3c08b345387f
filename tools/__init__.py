"""Pictures of real play: contact sheets to study, and the images in the manual."""
