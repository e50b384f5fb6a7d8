"""Softmax: how do scores become probabilities?"""
