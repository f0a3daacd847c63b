package dev.pakfs.tests.mount;

class JnrBackendTest extends MountBehaviour {
    @Override
    public String backend() {
        return "jnr";
    }
}
