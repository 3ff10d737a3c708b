package org.example.election;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClassPathTest {
    private static final List<String> JARS = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> new File(entry).getName())
            .toList();

    @Test
    void hustingsBringsNoLoggingBackendCommandLineOrCluster() {
        assertTrue(JARS.stream().anyMatch(jar -> jar.startsWith("hustings-core")), JARS::toString);
        assertEquals(List.of(), matching("(logback|slf4j-simple|picocli|hustings-cl|pekko-(cluster|remote)).*"));
    }

    @Test
    void thereIsOnePekko() {
        assertEquals(1, matching("pekko-actor_.*").size(), JARS::toString);
    }

    private static List<String> matching(String pattern) {
        return JARS.stream().filter(jar -> jar.matches(pattern)).toList();
    }
}
