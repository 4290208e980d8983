"""The language that every command speaks."""

from lcr.catalogue import ENGLISH

say = ENGLISH
