package dev.pakfs.tests;

class KernelBackendTest extends MountBehaviour {}
