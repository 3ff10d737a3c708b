package dev.hustings.cluster.engine;

import static dev.hustings.cluster.node.TestNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Registry;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.election.ElectionResult;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.topology.Topology;
import java.util.List;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.Down;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The little that rests on Pekko Cluster's own membership. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PekkoMembershipTest {
    private static final String QUICK = """
            hustings.cluster.engine.patience = 1h
            pekko.cluster { seed-node-timeout = 300ms, retry-unsuccessful-join-after = 500ms }
            pekko.cluster { periodic-tasks-initial-delay = 50ms, gossip-interval = 50ms, leader-actions-interval = 50ms }
            pekko.cluster.run-coordinated-shutdown-when-down = off
            """;

    private final ActorSystem<Void> conductor = TestNodes.start(Nodes.ANY_LOCAL_PORT, QUICK);
    private final ActorSystem<Void> worker = TestNodes.start(Nodes.ANY_LOCAL_PORT, QUICK);

    @AfterEach
    void stop() {
        List.of(conductor, worker).forEach(ActorSystem::terminate);
    }

    @Test
    void peersThatEachListThemselvesFirstFormOneClusterAndRemovalFromItEndsARun() {
        Nodes.joinAsPeer(conductor, List.of(conductor.address(), worker.address()));
        Nodes.joinAsPeer(worker, List.of(worker.address(), conductor.address()));
        eventually(() -> assertThat(Cluster.get(conductor).state().getMembers())
                .hasSize(2)
                .allMatch(member -> member.status().equals(MemberStatus.up())));

        ClusterEngine.serve(worker, Registry.installed().with(Toys.ENDLESS));
        var endless = Scenario.of(Network.of(Toys.ENDLESS, Topology.ring(3)).withHorizon(Horizon.NEVER));
        Outcome<ElectionResult> outcome = ClusterEngine.on(conductor, List.of(worker.address()))
                .start(endless, new Observer() {
                    @Override
                    public void output(int position, Object output) {
                        Cluster.get(conductor).manager().tell(new Down(worker.address()));
                    }
                })
                .await();

        assertThat(outcome.status()).isEqualTo(Status.INCOMPLETE);
        assertThat(outcome.diagnosis().details().get(0))
                .startsWith("node " + Addresses.text(worker.address()) + ", with 3 processors, was removed");
    }
}
