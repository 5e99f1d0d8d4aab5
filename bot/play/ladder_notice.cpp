#include "bot/play/ladder_notice.hpp"

#include <utility>

#include "common/protocol/requests.hpp"

namespace inarow::bot {
namespace {

ClientOptions for_one_try(ClientOptions options) {
  options.shared = true;
  options.patience = {};
  return options;
}

}  // namespace

LadderNotice::LadderNotice(EventLoop& loop, const ClientOptions& options, std::string version,
                           std::function<void(bool)> on_done)
    : code_(options.address.code),
      version_(std::move(version)),
      on_done_(std::move(on_done)),
      client_(loop, *this, for_one_try(options)) {
  client_.session().request(requests::look_up(code_), [this](const Session::Reply& found) {
    if (!found) return finish(false);
    client_.session().request(requests::get_tournament((*found)->invitation().tournament_id()),
                              [this](const Session::Reply& reply) { on_tournament_known(reply); });
  });
}

void LadderNotice::on_tournament_known(const Session::Reply& reply) {
  if (!reply || !is_ladder((*reply)->tournament().summary().settings())) return finish(false);
  v1::ClientMessage accept = requests::accept_code(code_);
  accept.mutable_accept()->set_seek_id(1);
  accept.mutable_accept()->set_version(version_);
  accept.mutable_accept()->set_unable(true);
  client_.session().request(std::move(accept),
                            [this](const Session::Reply& told) { finish(told.has_value()); });
}

void LadderNotice::finish(bool told) {
  client_.session().stop();
  on_done_(told);
}

}  // namespace inarow::bot
