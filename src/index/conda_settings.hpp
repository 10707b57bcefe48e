#pragma once

#include <map>

#include "base/text.hpp"

namespace varsolve {

/// What the user has told conda and mamba about channels and the network.
struct CondaSettings {
    std::string channel_alias;
    /// Name -> the URL that the name is put after.
    std::map<std::string, std::string> custom_channels;
    /// Name -> several channels. `defaults` is here, from default_channels.
    std::map<std::string, Strings> multichannels;
    Strings channels;
    /// "true", "false" or the path of certificates; empty if it is not set.
    std::string ssl_verify;
    /// By "https" or "https://HOST".
    std::map<std::string, std::string> proxy_servers;
    int retries = 4;
    double backoff_factor = 1;

    /// From the .condarc and .mambarc files and the CONDA_* variables. Throws Error for a file that
    /// is no YAML.
    static const CondaSettings& own();
    /// As the conda, mamba or micromamba on PATH reports them, with its defaults. Empty if there is
    /// no such program.
    static const CondaSettings& of_program();
};

/// The URLs of a channel that is named as in `conda -c`. Throws Error, saying what to set, if
/// nothing tells where it is.
Strings urls_of_channel(const std::string& name);

/// conda's `channels` setting; may be empty.
Strings configured_channels();

}  // namespace varsolve
