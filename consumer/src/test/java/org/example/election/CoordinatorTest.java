package org.example.election;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.typed.ActorSystem;
import org.junit.jupiter.api.Test;

class CoordinatorTest {
    @Test
    void electsInsideTheApplicationsOwnSystem() throws Exception {
        var leader = new CompletableFuture<Long>();
        var system = ActorSystem.create(Coordinator.create(leader::complete), "application");
        try {
            assertEquals(5, leader.get(1, TimeUnit.MINUTES));
        } finally {
            system.terminate();
        }
    }
}
