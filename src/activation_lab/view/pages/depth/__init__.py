"""Depth: what happens through many layers?"""
