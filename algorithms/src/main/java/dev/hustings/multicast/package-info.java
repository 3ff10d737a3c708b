/** What the group protocols share: payloads, the request to multicast them, its refusal, and a seeded workload. */
@NullMarked
package dev.hustings.multicast;

import org.jspecify.annotations.NullMarked;
