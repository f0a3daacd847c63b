package dev.pakfs.tests.run;

import java.util.List;

class LinuxClientTest extends ClientBehaviour {
    @Override
    String platform() {
        return "Linux";
    }

    @Override
    List<String> launcher() {
        return List.of("./G.sh");
    }
}
