"""Yoon, Park, Song, Rim and Rhee, "Automatic Acronym Dictionary Construction Based on Acronym Generation Types"."""
