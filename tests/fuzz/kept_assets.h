#pragma once

/* A teardown for the group. */
int release_kept_assets(void **state);
