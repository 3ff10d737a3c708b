package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FencedStoreTest {
    @Test
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theStoreRefusesTheStalledLeadersWrite(@TempDir Path data) throws InterruptedException {
        List<String> said = new CopyOnWriteArrayList<>();
        var example = new FencedStore(said::add);

        example.run(data);

        assertThat(example.accepted()).containsExactly("the first write", "the successor's write");
        assertThat(said).anyMatch(line -> line.startsWith("store: refused 'a write that stalls'"));
    }
}
