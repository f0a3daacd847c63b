package dev.pakfs.tests.run;

import dev.pakfs.tests.support.Wine;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Wine.class)
class WindowsClientTest extends ClientBehaviour {
    @Override
    String platform() {
        return "Win64";
    }

    @Override
    List<String> launcher() {
        return List.of("wine", "g\\BINARIES\\win64\\g.EXE", "G");
    }
}
