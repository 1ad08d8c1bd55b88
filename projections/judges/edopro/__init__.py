"""The judge of an EDOPro replay."""
