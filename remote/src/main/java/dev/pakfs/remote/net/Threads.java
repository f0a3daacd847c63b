package dev.pakfs.remote.net;
