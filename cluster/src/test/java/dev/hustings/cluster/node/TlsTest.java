package dev.hustings.cluster.node;

import static dev.hustings.cluster.node.TestNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigUtil;
import dev.hustings.cluster.group.Group;
import dev.hustings.cluster.group.Membership;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    @TempDir
    Path folder;

    @Test
    void aMissingKeyOrPasswordIsRefusedInOneLine() {
        assertThatThrownBy(() -> TestNodes.start(Nodes.ANY_LOCAL_PORT, "pekko.remote.artery.transport = tls-tcp"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cannot open the TLS key-store keystore");
        assertThatThrownBy(() -> TestNodes.start(Nodes.ANY_LOCAL_PORT, "password = ${NO_SUCH_VARIABLE}"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("NO_SUCH_VARIABLE");
    }

    @Test
    void membersWithTheKeyTalkOverTlsAndOneWithoutIsNotHeard() throws Exception {
        Path keys = folder.resolve("node.p12");
        List<String> keytool = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore"));
        keytool.add(keys.toString());
        keytool.addAll(
                Text.items("-genkeypair -keyalg EC -dname CN=hustings -ext san=ip:127.0.0.1 -storepass for-the-test"));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        String tls = """
                pekko.remote.artery {
                  transport = tls-tcp
                  ssl.config-ssl-engine {
                    key-store = %1$s
                    trust-store = %1$s
                    key-store-password = for-the-test
                    key-password = for-the-test
                    trust-store-password = for-the-test
                    hostname-verification = on
                  }
                }
                """.formatted(ConfigUtil.quoteString(keys.toString()));
        List<ActorSystem<Void>> nodes = List.of(
                TestNodes.start(Nodes.ANY_LOCAL_PORT, tls),
                TestNodes.start(Nodes.ANY_LOCAL_PORT, tls),
                TestNodes.start(Nodes.ANY_LOCAL_PORT, ""));
        List<Address> members = nodes.stream().map(ActorSystem::address).toList();
        Queue<Payload> delivered = new ConcurrentLinkedQueue<>();
        List<Membership> joined = new ArrayList<>();
        try {
            for (ActorSystem<Void> node : nodes) {
                joined.add(Group.totalOrder("secrets", members, folder.resolve("member-" + joined.size()))
                        .join(node, notice -> {
                            if (notice instanceof Notice.Delivered last) {
                                delivered.addAll(last.packet().payloads());
                            }
                        }));
            }

            joined.get(2).multicast(Payload.of("in the clear"));
            joined.get(0).multicast(Payload.of("secret"));

            eventually(() -> assertThat(delivered).containsExactly(Payload.of("secret"), Payload.of("secret")));
            assertThat(joined.get(2).metrics().links()).noneMatch(LinkMetrics::hasMet);
        } finally {
            joined.forEach(member -> member.close().toCompletableFuture().join());
            nodes.forEach(ActorSystem::terminate);
        }
    }
}
