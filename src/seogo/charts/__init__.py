"""SVG and HTML pieces that reports, notebooks and the workbench share."""
