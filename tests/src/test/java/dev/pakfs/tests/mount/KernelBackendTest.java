package dev.pakfs.tests.mount;

class KernelBackendTest extends MountBehaviour {}
