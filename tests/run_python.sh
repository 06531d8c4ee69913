#!/bin/sh
PYTHONPATH=$PWD exec /usr/bin/python3 -B "$@"
