package dev.pakfs.tests;

class JnrBackendTest extends MountBehaviour {
    @Override
    String backend() {
        return "jnr";
    }
}
