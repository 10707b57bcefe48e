// The registry: one line for each file of lint/rules. The checks run in this order, which is also
// the order in which findings of one severity are printed and repaired.

// Reported by the render.
RULE(ambiguous_ordering)
RULE(hash_dependent_result)
RULE(invalid_config)
RULE(invalid_forge_config)
RULE(invalid_job_name)
RULE(invalid_key_name)
RULE(invalid_migrator)
RULE(invalid_recipe)
RULE(invalid_selector)
RULE(invalid_template)
RULE(invalid_yaml)
RULE(migrator_missing_key)
RULE(ordering_misses_value)
RULE(overlapping_zip_groups)
RULE(partial_zip_override)
RULE(unordered_values)
RULE(zip_key_missing)
RULE(zip_length_mismatch)

// What the configs and the migrators did to the values.
RULE(flow_list_as_selector)
RULE(malformed_value)
RULE(misplaced_key)
RULE(repeated_key)
RULE(zip_override_ignored)
RULE(migrator_overrides_config)
RULE(migrator_drops_row)
RULE(migrator_conflict)
RULE(migrator_no_effect)
RULE(migrator_key_ignored)
RULE(mixed_row)
RULE(duplicate_jobs)
RULE(migrator_unknown_key)
RULE(misspelled_key)
RULE(unused_key)
RULE(migrator_replaced)
RULE(migrator_timestamp_mismatch)
RULE(migrator_not_in_pinning)
RULE(stale_use_local)

// Selectors.
RULE(malformed_selector)
RULE(malformed_condition)
RULE(selector_cannot_see_variant)
RULE(selector_never_true)
RULE(selector_unknown_name)
RULE(selector_type_mismatch)
RULE(ignored_selector)
RULE(ignored_config)

// The jobs.
RULE(no_jobs)
RULE(no_cuda_jobs)
RULE(selector_unknown_value)
RULE(builds_vanish)
COMPATIBILITY_RULES

// Settings.
RULE(misspelled_platform)
RULE(added_suppression)
RULE(invalid_setting)
RULE(platform_not_enabled)

// Scripts and channels.
RULE(cuda_arch_unsupported)
RULE(conflicting_pins)
RULE(channel_conflict)
RULE(channel_gap)
RULE(channel_raises_glibc)
RULE(channel_stale)
RULE(channel_unknown)
RULE(newest_build_drops_cuda)
