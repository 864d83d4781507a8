# Two nodes behind nginx. SPIT_CERTIFICATES is a folder with fullchain.pem and privkey.pem.
#   SPIT_DB_PASSWORD=letters-and-digits SPIT_CERTIFICATES=/path/to/folder \
#   docker compose -f deploy/cluster.compose.yaml up --build
# It needs Docker 27 or later. Behind Cloudflare, also set SPIT_TRUSTED_PROXIES=cloudflare.
#
# It takes no backups. Have cron run this each day, with those two variables set, and delete old ones:
#   docker compose -f deploy/cluster.compose.yaml exec -T postgres pg_dump -U spit -Fc spit >FILE

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    SPIT_DATABASE_URL: postgresql://spit:${SPIT_DB_PASSWORD:?choose a password}@postgres/spit
    SPIT_VALKEY_URL: valkey://valkey:6379
    SPIT_TRUSTED_PROXIES: 172.29.77.2 ${SPIT_TRUSTED_PROXIES:-}
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_started }

services:
  one:
    <<: *node
    networks: { default: { ipv4_address: 172.29.77.11 } }
  two:
    <<: *node
    networks: { default: { ipv4_address: 172.29.77.12 } }

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    networks: { default: { ipv4_address: 172.29.77.2 } }
    ulimits: { nofile: 65536 }
    volumes:
      - ./nginx.conf:/spit.conf:ro
      - ${SPIT_CERTIFICATES:?name the folder of your certificate}:/etc/ssl/spit:ro
    command:
      - sh
      - -c
      - >-
        sed -e s/127.0.0.1:7748/172.29.77.11:7748/ -e s/127.0.0.1:7749/172.29.77.12:7748/
        /spit.conf >/etc/nginx/conf.d/default.conf
        && sed -i 's/worker_connections .*/worker_connections 30000;/' /etc/nginx/nginx.conf
        && exec nginx -g "daemon off;"

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: spit
      POSTGRES_PASSWORD: ${SPIT_DB_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, spit], interval: 2s, retries: 30 }

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, ""]

networks:
  default:
    # Without this, Docker passes IPv6 visitors on under its own address, and they share its limits.
    enable_ipv6: true
    ipam:
      config:
        - { subnet: 172.29.77.0/24, ip_range: 172.29.77.128/25 }
        - { subnet: "fd5b:17c4:7748::/64" }

volumes:
  postgres:
