"""Yu-Gi-Oh!"""
